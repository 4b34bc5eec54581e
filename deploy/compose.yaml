# One console on this machine's port 8080. See docs/deployment.md for the files that it needs in ./secrets.
name: nomad-acl-console

services:
  console:
    build: ..
    restart: unless-stopped
    ports:
      - 127.0.0.1:8080:8080
    environment:
      NOMAD_ADDR: ${NOMAD_ADDR:?Set NOMAD_ADDR to the address of Nomad as a container reaches it}
      NOMAD_TOKEN_FILE: /secrets/token
      # Paths below /secrets. They are not named NOMAD_*, since your shell's own would name files outside the container.
      NOMAD_CACERT: ${CACERT_FILE:-}
      NOMAD_CLIENT_CERT: ${CLIENT_CERT_FILE:-}
      NOMAD_CLIENT_KEY: ${CLIENT_KEY_FILE:-}
      NOMAD_TLS_SERVER_NAME: ${NOMAD_TLS_SERVER_NAME:-}
    volumes:
      - data:/data
      # A folder, since a mounted file would not follow one that is replaced.
      - ./secrets:/secrets:ro
    read_only: true
    tmpfs:
      # Netty loads its native library from here.
      - /tmp:exec
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1g
    stop_grace_period: 60s

volumes:
  data:
