/** The update language: replacements, operators and the documents that upserts start from. */
@NullMarked
package io.pentacosm.mongo.update;

import org.jspecify.annotations.NullMarked;
