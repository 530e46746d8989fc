services:
  app:
    build: .
    env_file: .env
    ports: ["3000:3000"]
    environment:
      LICENCE_KEY: ${LICENCE_KEY:?}
      DATABASE_POOL_SIZE: ${DATABASE_POOL_SIZE:-10}
  db:
    image: postgres:17
    environment:
      POSTGRES_USER: shop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
