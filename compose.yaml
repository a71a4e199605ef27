services:
  tablebee:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the games belong on the volume.
      TABLEBEE_DATABASE: /data/tablebee.db
    volumes:
      - data:/data
    # Safe in a crash loop: the bot asks Discord how many of the day's logins are left before it
    # uses one, and waits when they run low.
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    logging:
      driver: local

volumes:
  data:
