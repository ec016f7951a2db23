# umpire with the toolchains that it grades with. docs/container.md says how to use it.
FROM docker.io/library/golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /umpire ./cmd/umpire

FROM docker.io/library/debian:12-slim
# Add what else your course needs, such as nodejs, rustc, golang-go or a library.
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        default-jdk-headless junit4 junit5 openjfx xvfb fonts-dejavu-core \
        python3 python3-pytest python3-numpy gcc g++ libc6-dev make \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /umpire /usr/local/bin/umpire
# Root's home is closed to the sandbox's user. So the cache must be outside it, and the course is safe inside it,
# even where a mounted folder ignores permissions.
ENV XDG_CACHE_HOME=/var/cache LANG=C.UTF-8
WORKDIR /root/course
ENTRYPOINT ["umpire"]
