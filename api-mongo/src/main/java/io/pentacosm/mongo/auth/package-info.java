/** Login with SCRAM (RFC 5802), where the password is an account key. */
@NullMarked
package io.pentacosm.mongo.auth;

import org.jspecify.annotations.NullMarked;
