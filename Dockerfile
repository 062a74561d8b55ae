FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/kohera \
    && /opt/kohera/bin/pip install --no-cache-dir --constraint requirements.lock '.[transformers]'

FROM python:3.11-slim
COPY --from=build /opt/kohera /opt/kohera
RUN useradd --create-home kohera && install -d -m 700 -o kohera /data /home/kohera/.cache
USER kohera
WORKDIR /home/kohera
ENV PATH=/opt/kohera/bin:$PATH KOHERA_HOME=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["kohera", "serve", "--host", "0.0.0.0"]
