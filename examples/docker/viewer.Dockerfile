# The watching half: the page alone, on a plain web server.
FROM node:22-slim AS build
WORKDIR /web
COPY tools/simview/web .
RUN npm ci --ignore-scripts && npm run check && npm run build

FROM nginx:stable-alpine
COPY --from=build /web/dist /usr/share/nginx/html
