/** {@code $jsonSchema}: draft 4 of JSON Schema, with MongoDB's additions and omissions. */
@NullMarked
package io.pentacosm.mongo.schema;

import org.jspecify.annotations.NullMarked;
