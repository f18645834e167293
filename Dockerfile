FROM python:3.13-slim-trixie

# The client's pg_dump makes backups, and must be as new as the server.
# LibreOffice converts older Office formats and draws pages; Carlito has the widths of Calibri.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-liberation postgresql-client-17 \
        fonts-crosextra-carlito libreoffice-impress libreoffice-math libreoffice-writer \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[s3]' \
    && useradd --create-home --uid 1000 wolfmed \
    && install --directory --owner wolfmed --mode 700 /data

USER wolfmed
WORKDIR /home/wolfmed
ENV WOLFMED_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["wolfmed"]
CMD ["serve", "--host", "0.0.0.0"]
