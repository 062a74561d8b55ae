from kohera.cli import main

main()
