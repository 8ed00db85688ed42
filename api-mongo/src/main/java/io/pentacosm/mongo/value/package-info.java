/** BSON values as MongoDB treats them. Throughout the module a Java null stands for a missing value, and a document that has been handed on is never changed. */
@NullMarked
package io.pentacosm.mongo.value;

import org.jspecify.annotations.NullMarked;
