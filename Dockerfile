# The server, with the pocket edition inside. compose.yaml runs it behind Caddy.
ARG PYTHON_IMAGE=python:3.13.16-slim-trixie
ARG NODE_IMAGE=node:24.21.0-trixie-slim

FROM ${NODE_IMAGE} AS node

FROM ${PYTHON_IMAGE} AS installed
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/tenphases \
    && python -m pip --python /opt/tenphases/bin/python install --no-cache-dir \
        --only-binary=:all: --constraint constraints.txt ".[postgres]"

# npm fetches Pyodide, the Python that a phone's browser runs.
FROM installed AS pocket
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && /opt/tenphases/bin/tenphases site /opt/pocket --server /

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data tenphases \
    && install -d -o tenphases -g tenphases -m 700 /data
COPY --from=installed /opt/tenphases /opt/tenphases
COPY --from=pocket /opt/pocket /opt/pocket
ENV PATH=/opt/tenphases/bin:$PATH \
    TENPHASES_HOST=0.0.0.0 \
    TENPHASES_PORT=8010 \
    TENPHASES_NO_BROWSER=1 \
    TENPHASES_DATABASE=/data/tenphases.db \
    TENPHASES_POCKET=/opt/pocket
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8010
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-I", "-c", \
    "import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['TENPHASES_PORT'])); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["tenphases"]
CMD ["serve"]
