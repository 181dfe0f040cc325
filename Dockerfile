FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
# Naming the target, whichever this machine is, keeps the flag off procedural macros.
ENV RUSTFLAGS="-C target-feature=+crt-static"

# The dependencies, in a layer that a change to the source leaves alone.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/http benches/routes benches/solver \
    && echo "//! Empty." > src/lib.rs \
    && touch benches/http/main.rs benches/routes/main.rs benches/solver/main.rs \
    && cargo build --release --locked --lib --target "$(rustc --print host-tuple)"

COPY openapi.yaml ./
COPY docs/*.md docs/
COPY src src
# The copied files may be older than the empty library above.
RUN touch src/lib.rs \
    && cargo build --release --locked --target "$(rustc --print host-tuple)" \
    && cp target/*/release/knight-service /knight-service

FROM scratch
COPY --from=build /knight-service /usr/local/bin/knight-service
USER 65532:65532
ENV KNIGHT_HOST=0.0.0.0 PATH=/usr/local/bin
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["knight-service", "healthcheck"]
ENTRYPOINT ["knight-service"]
