/** The Table API: Azure Table Storage's REST protocol, as Cosmos DB serves it. */
@NullMarked
package io.pentacosm.table;

import org.jspecify.annotations.NullMarked;
