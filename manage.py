#!/usr/bin/env python
from kohera.cli import main

if __name__ == "__main__":
    main()
