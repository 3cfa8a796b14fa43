# Run "docker compose up --build" here, then open http://localhost:8080/?ws=localhost:8081
name: scenario-tools

services:
  simulator:
    build:
      context: ../..
      dockerfile: examples/docker/simulator.Dockerfile
    environment:
      FPS: "30"
      FRAMESKIP: "10"
    ports:
      - "127.0.0.1:8081:8081"

  viewer:
    build:
      context: ../..
      dockerfile: examples/docker/viewer.Dockerfile
    ports:
      - "127.0.0.1:8080:80"
