/** JSON values as the query language sees them: types, order and operators. */
@NullMarked
package io.pentacosm.nosql.sql.value;

import org.jspecify.annotations.NullMarked;
