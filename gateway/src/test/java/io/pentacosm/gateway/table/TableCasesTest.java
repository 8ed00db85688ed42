package io.pentacosm.gateway.table;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TableCasesTest {
    @ParameterizedTest(name = "{0}")
    @MethodSource("io.pentacosm.gateway.table.TableCase#all")
    void answersAsTheServiceDoes(TableCase test) {
        new CaseRun(RestClient.shared()).run(test);
    }
}
