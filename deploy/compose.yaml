# nginx on port 8080, before two replicas: docker compose -f deploy/compose.yaml up --build
name: knight

x-replica: &replica
  build: ..
  environment:
    # These two set the memory: see docs/operations.md before raising either.
    KNIGHT_WORKERS: "2"
    KNIGHT_MAX_CONNECTIONS: "2000"
  mem_limit: 768m
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 10s
  restart: unless-stopped

services:
  # nginx resolves the replicas only when it starts. With fixed addresses, each can be replaced alone.
  knight-1:
    <<: *replica
    networks: { default: { ipv4_address: 172.16.88.11 } }
  knight-2:
    <<: *replica
    networks: { default: { ipv4_address: 172.16.88.12 } }
  gateway:
    image: nginx:stable-alpine
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      knight-1: { condition: service_healthy }
      knight-2: { condition: service_healthy }
    restart: unless-stopped

networks:
  default:
    ipam:
      # Docker's own pools start at 172.17.
      # Other containers take addresses from the upper half, so a stopped replica keeps its own.
      config: [{ subnet: 172.16.88.0/24, ip_range: 172.16.88.128/25 }]
