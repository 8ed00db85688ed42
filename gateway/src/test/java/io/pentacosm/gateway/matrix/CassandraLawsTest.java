package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.server.Api;

class CassandraLawsTest extends MappingLaws {
    CassandraLawsTest() {
        super(Api.CASSANDRA);
    }
}
