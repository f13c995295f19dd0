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
ENV PATH=/opt/slapdeck/bin:$PATH SLAPDECK_DATABASE=/data/slapdeck.db XDG_DATA_HOME=/data
HEALTHCHECK --interval=60s --timeout=30s --start-period=3m CMD ["slapdeck", "health"]
ENTRYPOINT ["slapdeck"]
CMD ["run"]
