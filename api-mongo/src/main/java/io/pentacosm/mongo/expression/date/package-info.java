/** Time zones, calendar arithmetic, and dates as text. */
@NullMarked
package io.pentacosm.mongo.expression.date;

import org.jspecify.annotations.NullMarked;
