// The server-side API of stored procedures and triggers: getContext(), the collection, __ and console.
// The value of this file is the function that ServerScript calls to set a run up.
(function (server, invocation, addQueryApi) {
  'use strict';

  var ErrorCodes = {
    BadRequest: 400,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    PreconditionFailed: 412,
    RequestEntityTooLarge: 413,
    RetryWith: 449,
    InternalServerError: 500
  };

  // As on the service, a callback runs only after the code that asked for it has returned.
  var pending = [];
  var delivered = 0;

  function badRequest(message) {
    return new Error(ErrorCodes.BadRequest, message);
  }

  function errorOf(refusal) {
    var error = new Error(refusal.number, refusal.body);
    error.body = refusal.body;
    return error;
  }

  /** Does the work now and queues its callback; or declines, when the script is near its limits. */
  function submit(options, callback, work) {
    if (typeof options === 'function') {
      callback = options;
      options = undefined;
    }
    if (options !== undefined && options !== null && typeof options !== 'object') {
      throw badRequest('The "options" parameter must be of type "object".');
    }
    if (callback !== undefined && callback !== null && typeof callback !== 'function') {
      throw badRequest('The "callback" parameter must be of type "function".');
    }
    if (!server.hasRoom()) {
      return false;
    }
    var reply = work(options || {});
    if (reply.error) {
      pending.push(function () {
        if (!callback) {
          throw errorOf(reply.error);
        }
        callback(errorOf(reply.error));
      });
    } else if (callback) {
      pending.push(function () {
        callback(undefined, reply.body, reply.options || { continuation: reply.continuation });
      });
    }
    return true;
  }

  function write(operation, link, body, options) {
    var item = typeof body === 'string' ? JSON.parse(body) : body;
    if (item === null || typeof item !== 'object') {
      throw badRequest('The document body must be an object or a string representing a JSON-serialized object.');
    }
    if (options.indexAction && !/^(default|include)$/i.test(options.indexAction)) {
      throw badRequest('Not supported: the indexAction ' + options.indexAction + '.');
    }
    if (operation !== 'replace' && !item.id && !options.disableAutomaticIdGeneration) {
      item = Object.assign({}, item, { id: server.newId() });
    }
    return server.perform({ operation: operation, link: link, item: item, etag: options.etag });
  }

  function query(link, sql, options) {
    return server.perform({
      operation: 'query',
      link: link,
      query: sql,
      pageSize: options.pageSize || undefined,
      continuation: options.continuation
    });
  }

  var collection = {
    getSelfLink: () => invocation.selfLink,
    getAltLink: () => invocation.altLink,

    readDocument: (link, options, callback) => submit(options, callback, function (given) {
      var reply = server.perform({ operation: 'read', link: link });
      return reply.body && given.ifNoneMatch === reply.body._etag ? { options: { notModified: true } } : reply;
    }),
    readDocuments: (link, options, callback) =>
      submit(options, callback, given => query(link, 'SELECT * FROM root', given)),
    queryDocuments: (link, sql, options, callback) => submit(options, callback, given => query(link, sql, given)),
    deleteDocument: (link, options, callback) =>
      submit(options, callback, given => server.perform({ operation: 'delete', link: link, etag: given.etag }))
  };
  ['create', 'upsert', 'replace'].forEach(function (operation) {
    collection[operation + 'Document'] = (link, body, options, callback) =>
      submit(options, callback, given => write(operation, link, body, given));
  });
  ['read', 'create', 'upsert', 'replace', 'delete'].map(verb => verb + 'Attachment')
    .concat('readAttachments', 'queryAttachments')
    .forEach(function (name) {
      collection[name] = function () {
        throw badRequest('Not supported: attachments.');
      };
    });

  function spatial(name) {
    return function () {
      var parameters = Array.from(arguments, (shape, index) => ({ name: '@shape' + index, value: shape }));
      var sql = 'SELECT VALUE ' + name + '(' + parameters.map(parameter => parameter.name).join() + ')';
      var reply = query(invocation.selfLink, { query: sql, parameters: parameters }, {});
      if (reply.error) {
        throw errorOf(reply.error);
      }
      return reply.body[0];
    };
  }
  collection.spatial = {
    distance: spatial('ST_DISTANCE'),
    within: spatial('ST_WITHIN'),
    intersects: spatial('ST_INTERSECTS'),
    isValid: spatial('ST_ISVALID'),
    isValidDetailed: spatial('ST_ISVALIDDETAILED')
  };
  addQueryApi(collection, submit, server.hasRoom, options => query(invocation.selfLink, 'SELECT * FROM root', options));

  /** A request or a response: named values, of which one is the body. */
  function message(state) {
    var values = new Map([['Body', state && state.body]]);
    var accessors = {
      getValue: name => values.get(name),
      setValue: function (name, value) {
        values.set(name, value);
      },
      appendValue: function (name, value) {
        values.set(name, values.get(name) === undefined ? value : String(values.get(name)) + value);
      },
      getBody: () => values.get('Body'),
      setBody: body => accessors.setValue('Body', body),
      appendBody: text => accessors.appendValue('Body', text)
    };
    return accessors;
  }

  /** Each %s in the first part takes the next one. What is left over follows after spaces. */
  function formatted(first, ...rest) {
    var filled = rest.length === 0
      ? String(first)
      : String(first).replace(/%[%s]/g, mark => mark === '%%' ? '%' : String(rest.shift()));
    return [filled].concat(rest.map(String)).join(' ');
  }

  var request = message(invocation.request);
  request.getOperationType = () => invocation.operation;
  var response = invocation.response && message(invocation.response);
  var context = {
    getCollection: () => collection,
    getRequest: () => request,
    getResponse: () => response,
    abort: error => server.abort(error)
  };
  collection.request = request;
  collection.response = response;

  Object.assign(globalThis, {
    ErrorCodes: ErrorCodes,
    getContext: () => context,
    __: collection,
    console: {
      log: function () {
        server.log(formatted.apply(undefined, arguments));
      }
    }
  });

  return {
    begin: main => main.apply(undefined, invocation.arguments),

    /** Runs the next callback, and says whether there was one. */
    deliver: function () {
      if (delivered === pending.length) {
        return false;
      }
      var next = pending[delivered];
      pending[delivered++] = undefined;
      next();
      return true;
    },

    output: () => (invocation.output === 'request' ? request : response).getBody()
  };
})
