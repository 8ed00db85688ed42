/** The REST transport, which clients call gateway mode. */
@NullMarked
package io.pentacosm.nosql.rest;

import org.jspecify.annotations.NullMarked;
