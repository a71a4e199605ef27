# Any Debian-like image with Python 3.11 or later will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/tablebee \
    && /opt/tablebee/bin/pip install --no-cache-dir -c constraints.txt . \
    && /opt/tablebee/bin/pip uninstall --yes pip setuptools

FROM ${BASE}
RUN useradd --uid 10001 --home-dir /data --no-create-home tablebee \
    && install -d -o tablebee -g tablebee -m 700 /data
COPY --from=build /opt/tablebee /opt/tablebee
ENV PATH=/opt/tablebee/bin:$PATH TABLEBEE_DATABASE=/data/tablebee.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["tablebee", "health"]
ENTRYPOINT ["tablebee"]
CMD ["run"]
