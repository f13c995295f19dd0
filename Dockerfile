FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/slapdeck \
    && /opt/slapdeck/bin/pip install --no-cache-dir --constraint requirements/start.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/slapdeck /opt/slapdeck
RUN useradd --system --uid 10001 slapdeck && install -d -o slapdeck -m 700 /data
USER slapdeck
WORKDIR /data
VOLUME /data
ENV PATH=/opt/slapdeck/bin:$PATH SLAPDECK_DATABASE=/data/slapdeck.db
ENTRYPOINT ["slapdeck"]
CMD ["run"]
