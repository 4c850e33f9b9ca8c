# One image for every service. Build it from the checkout's root:
#   docker build --file deploy/Dockerfile --tag rentier .
# The build's image has git and a C compiler. Both images must have the same Python.
ARG PYTHON_BUILD_IMAGE=python:3.11-bookworm
ARG PYTHON_IMAGE=python:3.11-slim-bookworm

FROM ${PYTHON_BUILD_IMAGE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The dependencies have a layer of their own, which a change of the code leaves in the cache.
COPY pyproject.toml constraints.txt ./
RUN python -m venv /opt/rentier \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" \
        > dependencies.txt \
    && /opt/rentier/bin/pip install --constraint constraints.txt --requirement dependencies.txt
COPY . .
# Needed only where .git is not a folder, as in a git worktree.
ARG RENTIER_BUILD_VERSION
# 0 leaves the code as pure Python, which builds sooner and runs more slowly.
ARG RENTIER_COMPILE
RUN /opt/rentier/bin/pip install --no-deps .

FROM ${PYTHON_IMAGE}
# For a runner's sandbox. An image that is not Debian's must bring its own.
RUN command -v bwrap || { apt-get update && apt-get install --yes --no-install-recommends bubblewrap \
    && rm -rf /var/lib/apt/lists/*; }
COPY --from=build /opt/rentier /opt/rentier
# The mode is given because a checkout's files may be readable only by their owner.
COPY --chmod=644 deploy/ready.py /opt/rentier/ready.py
ENV PATH=/opt/rentier/bin:$PATH
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin rentier
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 7600 7680 9600
ENTRYPOINT ["rentier"]
CMD ["--help"]
