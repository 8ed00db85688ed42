package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.server.Api;

class TableLawsTest extends MappingLaws {
    TableLawsTest() {
        super(Api.TABLE);
    }
}
