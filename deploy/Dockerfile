# One image for every service. Build it from the checkout's root:
#   docker build --file deploy/Dockerfile --tag rentier .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY proto proto
COPY shared shared
COPY services services
RUN python -m venv /opt/rentier \
    && /opt/rentier/bin/pip install --no-cache-dir --disable-pip-version-check --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/rentier /opt/rentier
# The mode is given because a checkout's files may be readable only by their owner.
COPY --chmod=644 deploy/health.py /opt/rentier/health.py
ENV PATH=/opt/rentier/bin:$PATH
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin rentier
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 7600 7680 9600
ENTRYPOINT ["rentier"]
CMD ["--help"]
