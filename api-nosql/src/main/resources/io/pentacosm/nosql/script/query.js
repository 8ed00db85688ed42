// The JavaScript query API: __.filter, map, pluck, flatten, unwind, sortBy, sortByDescending and chain.
// The script's own functions are applied to the items of its partition. The value of this file adds them to a collection.
(function (collection, submit, hasRoom, readPage) {
  'use strict';

  var DEFAULT_PAGE_SIZE = 100;
  var TYPE_ORDER = ['undefined', 'null', 'boolean', 'number', 'string', 'object'];

  /** The order of ORDER BY: by type, then by value. */
  function compare(left, right) {
    var rank = value => TYPE_ORDER.indexOf(value === null ? 'null' : typeof value);
    return rank(left) - rank(right) || (left < right ? -1 : left > right ? 1 : 0);
  }

  function sorting(key, sign) {
    var step = rows => rows.map(row => ({ key: key(row), row: row }))
      .sort((left, right) => sign * compare(left.key, right.key))
      .map(keyed => keyed.row);
    step.needsAll = true;
    return step;
  }

  function mapping(mapper) {
    return rows => rows.map(row => mapper(row)).filter(row => row !== undefined);
  }

  // Each of these takes its own arguments off the front of the list, and returns a step from rows to rows.
  var steps = {
    filter: function (args) {
      var predicate = required(args, 'function');
      return rows => rows.filter(row => predicate(row));
    },
    map: args => mapping(required(args, 'function')),
    pluck: function (args) {
      var name = required(args, 'string');
      return mapping(row => row === null ? undefined : row[name]);
    },
    flatten: function (args) {
      var shallow = typeof args[0] === 'boolean' && args.shift();
      return rows => rows.flat(shallow ? 1 : Infinity);
    },
    unwind: function (args, chained) {
      var children = required(args, 'function');
      // Outside a chain, a function that comes last is the callback.
      var combine = typeof args[0] === 'function' && (chained || args.length > 1) ? args.shift() : (row, child) => child;
      return rows => rows.flatMap(function (row) {
        var found = children(row);
        return Array.isArray(found) ? found.map(child => combine(row, child)) : [];
      });
    },
    sortBy: args => sorting(required(args, 'function'), 1),
    sortByDescending: args => sorting(required(args, 'function'), -1)
  };

  function required(args, type) {
    if (typeof args[0] !== type) {
      throw new Error(400, 'The first parameter must be of type "' + type + '".');
    }
    return args.shift();
  }

  /** A continuation is the page of items to read again, and how many of its results were already given. */
  function page(pipeline, options) {
    var size = options.pageSize === undefined ? DEFAULT_PAGE_SIZE : options.pageSize > 0 ? options.pageSize : Infinity;
    var needsAll = pipeline.some(step => step.needsAll);
    var place = options.continuation ? JSON.parse(options.continuation) : { given: 0 };
    var results = [];
    for (;;) {
      var read = readItems(place.from, needsAll);
      if (read.error) {
        return read;
      }
      var rows = pipeline.reduce((input, step) => step(input), read.body).slice(place.given);
      var room = size - results.length;
      results = results.concat(rows.slice(0, room));
      if (rows.length > room) {
        return { body: results, continuation: JSON.stringify({ from: place.from, given: place.given + room }) };
      }
      place = { from: read.continuation, given: 0 };
      if (!read.continuation || !hasRoom()) {
        return { body: results, continuation: read.continuation && JSON.stringify(place) };
      }
    }
  }

  function readItems(continuation, all) {
    var read = readPage({ continuation: continuation });
    while (all && read.continuation) {
      var next = readPage({ continuation: read.continuation, pageSize: -1 });
      read = next.error ? next : { body: read.body.concat(next.body), continuation: next.continuation };
    }
    return read;
  }

  /** The options and the callback may come in either order. Without a callback, the results become the response. */
  function run(pipeline, args) {
    var options = args.find(argument => typeof argument === 'object');
    var callback = args.find(argument => typeof argument === 'function') || function (error, results) {
      if (error) {
        throw error;
      }
      if (collection.response) {
        collection.response.setBody(results);
      }
    };
    return { isAccepted: submit(options, callback, given => page(pipeline, given)) };
  }

  function chain(pipeline) {
    var link = { value: function (...args) { return run(pipeline, args); } };
    Object.keys(steps).forEach(function (name) {
      link[name] = function (...args) { return chain(pipeline.concat(steps[name](args, true))); };
    });
    return link;
  }

  collection.chain = () => chain([]);
  Object.keys(steps).forEach(function (name) {
    collection[name] = function (...args) { return run([steps[name](args, false)], args); };
  });
})
