# An image that holds the binary alone, for an app's image to copy it from:
#   docker build -t configui .
#   COPY --from=configui /configui /usr/local/bin/configui
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
ARG TARGETOS TARGETARCH
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN GOOS=$TARGETOS GOARCH=$TARGETARCH make build

FROM scratch
COPY --from=build /src/bin/configui /configui
ENTRYPOINT ["/configui"]
