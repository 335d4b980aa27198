# The one image in which every agent release runs. Agents and the stage are mounted, not built in.
# Set LAB_BASE_IMAGE to build on another Debian-like base; one that already has the tools builds with no network.
ARG BASE=node:22-bookworm-slim
FROM ${BASE}
USER root

RUN set -eu; \
    recent() { python3 -c 'import sys, ssl; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }; \
    missing=; \
    recent || missing=python3; \
    for tool in bash:bash git:git jq:jq ps:procps; do \
        command -v "${tool%:*}" >/dev/null || missing="$missing ${tool#*:}"; \
    done; \
    if [ -n "$missing" ]; then \
        apt-get update; \
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing; \
        rm -rf /var/lib/apt/lists/*; \
    fi; \
    recent || { echo "the base image offers no Python 3.11 or newer" >&2; exit 1; }

# A login shell resets PATH, but keeps /usr/local/bin. Some bases ship the standard library without bytecode, which
# every trial would then compile again. The user is the one in lab/sandboxes/inside.py.
RUN set -eu; \
    link() { [ -z "$1" ] || [ "$1" = "/usr/local/bin/$2" ] || ln -sf "$1" "/usr/local/bin/$2"; }; \
    python=$(python3 -c 'import os, sys; print(os.path.realpath(sys.executable))'); \
    link "$python" python; \
    link "$python" python3; \
    link "$(command -v node || true)" node; \
    python3 -m compileall -q -x '/(tests?|site-packages|lib2to3)/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"; \
    echo 'agent:x:10001:10001::/home/agent:/bin/bash' >>/etc/passwd; \
    echo 'agent:x:10001:' >>/etc/group

USER 10001:10001
