# The simulating half: all the tools, running a day on the sample terminal into simview.
FROM debian:12-slim
WORKDIR /opt/scenario-tools
COPY . .
RUN ./bootstrap build && rm -rf build/web/node_modules /root/.npm /var/lib/apt/lists/*
ENV PATH=/opt/scenario-tools/build/bin:$PATH
USER nobody
EXPOSE 8081
# simview replaces the shell, so that it gets the signal to stop.
CMD ["bash", "-c", "exec simview --host 0.0.0.0 --loop <(pathfield maps/terminal/layout.json | gatesim --format frames)"]
