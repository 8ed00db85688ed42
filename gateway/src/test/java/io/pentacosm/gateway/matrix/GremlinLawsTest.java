package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.server.Api;

class GremlinLawsTest extends MappingLaws {
    GremlinLawsTest() {
        super(Api.GREMLIN);
    }
}
