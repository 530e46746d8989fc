# A made-up app, to try configui on. Its image does not exist.
services:
  app:
    image: example/notes:${NOTES_VERSION}
    env_file: .env
    ports: ["3000:3000"]
  db:
    image: postgres:17
    environment:
      POSTGRES_USER: notes
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
