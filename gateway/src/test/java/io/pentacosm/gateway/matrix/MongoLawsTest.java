package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.server.Api;

class MongoLawsTest extends MappingLaws {
    MongoLawsTest() {
        super(Api.MONGO);
    }
}
