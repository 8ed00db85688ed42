/** A JUnit 5 extension that runs a server for a test class. */
@NullMarked
package io.pentacosm.gateway.junit;

import org.jspecify.annotations.NullMarked;
