# This file has not been built or run by the project's CI, which has no Docker engine.
#
#   docker build -t pentacosm .
#   docker run -v pentacosm:/data -p 127.0.0.1:8081:8081 -p 127.0.0.1:10255:10255 pentacosm
#
# Inside the container the server listens off loopback, so it takes only TLS. For plain connections or the
# emulator's key, add -e PENTACOSM_INSECURE=true, and publish the ports on 127.0.0.1 only.

FROM maven:3.9-eclipse-temurin-17 AS build
COPY . /src
RUN /src/pentacosm --version

FROM eclipse-temurin:17-jre
COPY --from=build /src/gateway/target/launcher/launcher /opt/pentacosm
RUN /opt/pentacosm/bin/pentacosm prepare && useradd --system --create-home --home-dir /data pentacosm
USER pentacosm
ENV PATH=/opt/pentacosm/bin:$PATH PENTACOSM_HOST=0.0.0.0
WORKDIR /data
VOLUME /data
EXPOSE 8081 10251 10255 10350 8901 8902
ENTRYPOINT ["pentacosm"]
CMD ["serve"]
