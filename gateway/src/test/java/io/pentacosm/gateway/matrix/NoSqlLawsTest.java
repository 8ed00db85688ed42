package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.server.Api;

class NoSqlLawsTest extends MappingLaws {
    NoSqlLawsTest() {
        super(Api.NOSQL);
    }
}
