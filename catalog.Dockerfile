# The catalog's image, for those who build with a container engine. 'make images' needs none.
ARG GO_IMAGE=golang:1.26
FROM --platform=$BUILDPLATFORM $GO_IMAGE AS build
ARG TARGETARCH
ENV CGO_ENABLED=0 GOFLAGS="-trimpath -tags=containers_image_openpgp"
COPY scripts/tools /tools
RUN GOARCH=$TARGETARCH go build -C /tools/opm -ldflags '-s -w' -o /out/bin/ tool && \
    GOARCH=$TARGETARCH go build -C /tools/grpc-health-probe -ldflags '-s -w' -o /out/bin/ tool && \
    mv /out/bin/grpc-health-probe /out/bin/grpc_health_probe && \
    mkdir -m 1777 /out/tmp

FROM scratch
COPY --from=build /out/ /
COPY catalog /configs
LABEL operators.operatorframework.io.index.configs.v1=/configs
ENV PATH=/bin
USER 1001
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs"]
