// The query language of the NoSQL API. Every decision needs at most three tokens of lookahead, so parsing is linear.
grammar CosmosSql;

statement : query EOF ;

// The condition of a patch.
condition : from where? EOF ;

query : SELECT DISTINCT? (TOP top=count)? projection from? where? groupBy? orderBy? (OFFSET offset=count LIMIT limit=count)? ;

count : NUMBER | PARAMETER ;

projection : star='*' | VALUE expression | column (',' column)* ;

column : expression (AS? identifier)? ;

from : FROM source (JOIN source)* ;

source : identifier IN (collection | call) | collection (AS? identifier)? ;

collection : identifier step* | '(' query ')' ;

step : '.' identifier | '[' key=(STRING | NUMBER | PARAMETER) ']' ;

where : WHERE expression ;

groupBy : GROUP BY expressions ;

orderBy : ORDER BY (RANK rankKey (',' rankKey)* | orderKey (',' orderKey)*) ;

orderKey : expression (ASC | DESC)? ;

rankKey : call (ASC | DESC)? ;

expressions : expression (',' expression)* ;

expression : coalescence ('?' expression ':' expression)? ;

coalescence : disjunction ('??' disjunction)* ;

disjunction : conjunction (OR conjunction)* ;

conjunction : negation (AND negation)* ;

negation : NOT negation | predicate ;

predicate : operand (NOT? (BETWEEN operand AND operand | IN '(' expressions ')' | LIKE operand (ESCAPE STRING)?))? ;

operand
    : primary # primaryOperand
    | operand '.' identifier # property
    | operand '[' expression ']' # element
    | operator=('-' | '+' | '~') operand # unary
    | operand operator=('*' | '/' | '%') operand # binary
    | operand operator=('+' | '-' | '||') operand # binary
    | operand operator=('<<' | '>>' | '>>>') operand # binary
    | operand operator=('<' | '<=' | '>' | '>=') operand # binary
    | operand operator=('=' | '!=' | '<>') NOT? operand # binary
    | operand operator='&' operand # binary
    | operand operator='^' operand # binary
    | operand operator='|' operand # binary
    ;

primary
    : (STRING | NUMBER | TRUE | FALSE | NULL | UNDEFINED | NOT_A_NUMBER | INFINITY) # literal
    | PARAMETER # parameter
    | '[' expressions? ']' # array
    | '{' (field (',' field)*)? '}' # object
    | '(' expression ')' # parenthesized
    | kind=(ARRAY | EXISTS | ALL | FIRST | LAST)? '(' query ')' # subquery
    | call # invocation
    | identifier # name
    ;

call : (UDF '.')? identifier '(' expressions? ')' ;

field : (STRING | identifier) ':' expression ;

identifier : IDENTIFIER | ALL | FIRST | LAST | RANK | UDF ;

ALL : [aA] [lL] [lL] ;
AND : [aA] [nN] [dD] ;
ARRAY : [aA] [rR] [rR] [aA] [yY] ;
AS : [aA] [sS] ;
ASC : [aA] [sS] [cC] ;
BETWEEN : [bB] [eE] [tT] [wW] [eE] [eE] [nN] ;
BY : [bB] [yY] ;
DESC : [dD] [eE] [sS] [cC] ;
DISTINCT : [dD] [iI] [sS] [tT] [iI] [nN] [cC] [tT] ;
ESCAPE : [eE] [sS] [cC] [aA] [pP] [eE] ;
EXISTS : [eE] [xX] [iI] [sS] [tT] [sS] ;
FALSE : [fF] [aA] [lL] [sS] [eE] ;
FIRST : [fF] [iI] [rR] [sS] [tT] ;
FROM : [fF] [rR] [oO] [mM] ;
GROUP : [gG] [rR] [oO] [uU] [pP] ;
IN : [iI] [nN] ;
JOIN : [jJ] [oO] [iI] [nN] ;
LAST : [lL] [aA] [sS] [tT] ;
LIKE : [lL] [iI] [kK] [eE] ;
LIMIT : [lL] [iI] [mM] [iI] [tT] ;
NOT : [nN] [oO] [tT] ;
NULL : [nN] [uU] [lL] [lL] ;
OFFSET : [oO] [fF] [fF] [sS] [eE] [tT] ;
OR : [oO] [rR] ;
ORDER : [oO] [rR] [dD] [eE] [rR] ;
RANK : [rR] [aA] [nN] [kK] ;
SELECT : [sS] [eE] [lL] [eE] [cC] [tT] ;
TOP : [tT] [oO] [pP] ;
TRUE : [tT] [rR] [uU] [eE] ;
UNDEFINED : [uU] [nN] [dD] [eE] [fF] [iI] [nN] [eE] [dD] ;
VALUE : [vV] [aA] [lL] [uU] [eE] ;
WHERE : [wW] [hH] [eE] [rR] [eE] ;
INFINITY : 'Infinity' ;
NOT_A_NUMBER : 'NaN' ;
UDF : 'udf' ;

NUMBER : '0' [xX] HEX+ | (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ([eE] [-+]? DIGIT+)? ;
STRING : '"' (ESCAPED | ~["\\])* '"' | '\'' (ESCAPED | ~['\\])* '\'' ;
IDENTIFIER : LETTER (LETTER | DIGIT)* ;
PARAMETER : '@' (LETTER | DIGIT)+ ;

COMMENT : '--' ~[\r\n]* -> skip ;
SPACE : [\t\r\n\f\p{Zs}\uFEFF]+ -> skip ;

// Left for the parser to report, with its position.
UNEXPECTED : . ;

fragment ESCAPED : '\\' (["'\\/bfnrt] | 'u' HEX HEX HEX HEX) ;
fragment LETTER : [\p{L}_] ;
fragment DIGIT : [0-9] ;
fragment HEX : [0-9a-fA-F] ;
