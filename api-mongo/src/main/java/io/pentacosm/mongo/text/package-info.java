/** Text search: the words of a language, what a text index holds, and how {@code $text} matches and scores. */
@NullMarked
package io.pentacosm.mongo.text;

import org.jspecify.annotations.NullMarked;
