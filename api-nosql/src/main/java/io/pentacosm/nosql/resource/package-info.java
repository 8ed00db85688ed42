/** Handlers of everything but items: the account, databases, containers, offers, users and scripts. */
@NullMarked
package io.pentacosm.nosql.resource;

import org.jspecify.annotations.NullMarked;
