# The operator's image, for those who build with a container engine. 'make images' needs none.
ARG GO_IMAGE=golang:1.26
FROM --platform=$BUILDPLATFORM $GO_IMAGE AS build
ARG TARGETARCH
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -buildvcs=false -ldflags '-s -w' -o /out/ ./cmd/lictor-operator

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/lictor-operator /
ENV SSL_CERT_DIR=/etc/ssl/certs:/etc/pki/ca-trust/extracted/pem
USER 65532:65532
ENTRYPOINT ["/lictor-operator"]
