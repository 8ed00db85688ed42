// Brings Rhino's JavaScript closer to the service's. Runs first in every scope.
(function (global) {
  'use strict';

  function define(owner, name, value) {
    Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }

  // The service's engine takes a number before the message, and scripts use it for status codes.
  var NativeError = global.Error;
  function Error(first, second) {
    if (typeof first !== 'number') {
      return new NativeError(first);
    }
    var error = new NativeError(second);
    error.number = first;
    return error;
  }
  Error.prototype = NativeError.prototype;
  define(NativeError.prototype, 'constructor', Error);
  define(global, 'Error', Error);

  // SourceRewriter turns async functions into generators, and await into yield.
  define(global, '__awaited', function (value) {
    return value;
  });
  define(global, '__async', function (self, args, body) {
    return new Promise(function (resolve, reject) {
      var steps = Function.prototype.apply.call(body, self, args);
      function advance(method, input) {
        var step;
        try {
          step = steps[method](input);
        } catch (error) {
          reject(error);
          return;
        }
        if (step.done) {
          resolve(step.value);
        } else {
          Promise.resolve(step.value).then(advance.bind(null, 'next'), advance.bind(null, 'throw'));
        }
      }
      advance('next');
    });
  });

  // It also turns a call with spread arguments into one of apply, which needs the method's object a second time.
  var receivers = [];
  define(global, '__keep', function (receiver) {
    receivers.push(receiver);
    return receiver;
  });
  define(global, '__kept', function () {
    return receivers.pop();
  });
  define(global, '__takingArray', function (type) {
    return function (args) {
      return new (Function.prototype.bind.apply(type, [null].concat(args)))();
    };
  });

  // These walk graphs, which can be exponentially larger than they look. As script code they stay within the limits.
  var stringify = JSON.stringify;
  function unchanged(key, value) {
    return value;
  }
  define(JSON, 'stringify', function (value, replacer, space) {
    if (Array.isArray(replacer)) {
      stringify(value, unchanged);
      return stringify(value, replacer, space);
    }
    return stringify(value, typeof replacer === 'function' ? replacer : unchanged, space);
  });

  function flattenInto(target, array, depth) {
    Array.prototype.forEach.call(array, function (element) {
      if (depth >= 1 && Array.isArray(element)) {
        flattenInto(target, element, depth - 1);
      } else {
        target.push(element);
      }
    });
    return target;
  }
  define(Array.prototype, 'flat', function (depth) {
    return flattenInto([], this, depth === undefined ? 1 : depth);
  });
  define(Array.prototype, 'flatMap', function (mapper, self) {
    return flattenInto([], Array.prototype.map.call(this, mapper, self), 1);
  });
})(this);
