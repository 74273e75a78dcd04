# A public server with HTTPS. Point a name at this machine, write it in a file .env beside this one,
# and run `docker compose up -d`.
#
#   TENPHASES_NAME=cards.example.org
#   TENPHASES_PASSWORD='…'          optional: asked for before a new game is made
#   TENPHASES_OPERATOR_SECRET='…'   optional: 16 characters or more, for a lasting operator's link
#   TENPHASES_IMAGE=…               optional: a published image, in place of building this checkout
#
# The game's other TENPHASES_ settings can go there too.

name: tenphases # the volumes keep their names if this folder is renamed

x-unattended: &unattended
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }
  security_opt: [no-new-privileges:true]

services:
  game:
    <<: *unattended
    build: .
    image: ${TENPHASES_IMAGE:-}
    env_file:
      - { path: .env, required: false }
    environment:
      TENPHASES_PUBLIC_URL: https://${TENPHASES_NAME:?write TENPHASES_NAME=your.domain in the file .env / впишите TENPHASES_NAME=ваш.домен в файл .env}
      # Only Caddy is believed about who is calling.
      TENPHASES_PROXIES: &caddy-address ${TENPHASES_NETWORK:-172.29.110}.2
    volumes: [games:/data]
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]

  caddy:
    <<: *unattended
    image: caddy:2.11.9-alpine
    environment:
      TENPHASES_NAME: ${TENPHASES_NAME:-}
    # IPv4 only: Docker would pass on every IPv6 visitor as one address, with one set of limits.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    volumes: [./deploy:/etc/caddy:ro, certificates:/data, caddy-config:/config]
    networks:
      default: { ipv4_address: *caddy-address }

networks:
  default:
    ipam:
      config:
        # If this machine uses the network already, give three other numbers in TENPHASES_NETWORK.
        - subnet: ${TENPHASES_NETWORK:-172.29.110}.0/24
          gateway: ${TENPHASES_NETWORK:-172.29.110}.1
          ip_range: ${TENPHASES_NETWORK:-172.29.110}.128/25 # so that nothing takes Caddy's address

volumes:
  games:
  certificates:
  caddy-config:
