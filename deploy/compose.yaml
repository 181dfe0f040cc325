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
  knight-1: *replica
  knight-2: *replica
  gateway:
    image: nginx:stable-alpine
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      knight-1: { condition: service_healthy, restart: true }
      knight-2: { condition: service_healthy, restart: true }
    restart: unless-stopped
