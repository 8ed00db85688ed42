/** What databases and containers are: their settings, and the stored, versioned catalog of them. */
@NullMarked
package io.pentacosm.core.catalog;

import org.jspecify.annotations.NullMarked;
