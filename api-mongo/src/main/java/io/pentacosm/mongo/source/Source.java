package io.pentacosm.mongo.source;

import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.read.DataAccess;

/** A first stage, parsed and ready to yield its rows. */
@FunctionalInterface
public interface Source {
    DocumentStream rows(DataAccess data, Namespace namespace);
}
