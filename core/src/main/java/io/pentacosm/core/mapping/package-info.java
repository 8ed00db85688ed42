/** What the five views of an item share: the spelling of keys and names, JSON, and edits that damage nothing. */
@NullMarked
package io.pentacosm.core.mapping;

import org.jspecify.annotations.NullMarked;
