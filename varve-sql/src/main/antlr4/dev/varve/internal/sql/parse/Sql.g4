// Spark SQL, as far as Varve runs it.
grammar Sql;

// Keywords are not lexer rules: KeywordLexer looks each word up, which keeps the lexer small and quick to start.
// UNIT stands for every unit of an interval. A new keyword goes here and into one of the three lists of names below.
tokens {
    ALL, ANALYZE, AND, ANTI, ANY, ARRAY, AS, ASC, BETWEEN, BOTH, BY, CASCADE, CASE, CAST, CLUSTER, COMMENT, CREATE,
    CROSS, CUBE, CURRENT, DATABASE, DESC, DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, END, ESCAPE, EXCEPT, EXCLUDE,
    EXISTS, EXPLAIN, EXTENDED, EXTERNAL, EXTRACT, FALSE, FILTER, FIRST, FOLLOWING, FOR, FORMATTED, FROM, FULL,
    GROUP, GROUPING, HAVING, IF, IGNORE, ILIKE, IN, INCLUDE, INNER, INSERT, INTERSECT, INTERVAL, INTO, IS, JOIN,
    LAST, LATERAL, LEADING, LEFT, LIKE, LIMIT, LOCATION, MAP, MINUS, NAME, NATURAL, NOT, NULL, NULLS, OF, OFFSET,
    ON, OPTIONS, OR, ORDER, OUTER, OVER, OVERLAY, OVERWRITE, PARTITION, PARTITIONED, PIVOT, PLACING, POSITION,
    PRECEDING, PURGE, QUALIFY, RANGE, RECURSIVE, REGEXP, REPLACE, RESPECT, RESTRICT, RIGHT, RLIKE, ROLLUP, ROW,
    ROWS, SCHEMA, SELECT, SEMI, SET, SETS, SOME, SORT, STRUCT, SUBSTR, SUBSTRING, TABLE, TBLPROPERTIES, TEMP,
    TEMPORARY, THEN, TIME, TIMESTAMP, TO, TRAILING, TRIM, TRUE, TRY_CAST, UNBOUNDED, UNION, UNIT, UNKNOWN, UNPIVOT,
    USE, USING, VALUES, VERSION, VIEW, WHEN, WHERE, WINDOW, WITH, WITHIN, ZONE,
    COPY, COPY_OPTIONS, DESCRIBE, FILEFORMAT, FORMAT_OPTIONS, SINCE, VARIANT,
    ADD, ALTER, COLUMN, COLUMNS, DATABASES, DELETE, DETAIL, DRY, HISTORY, MATCHED, MERGE, OPTIMIZE, QUERY, RETAIN, RUN,
    SCHEMAS, SHOW, SOURCE, TABLES, TARGET, TRUNCATE, UNSET, UPDATE, VACUUM, VIEWS, ZORDER
}

script      : statement ';'* EOF ;
singleName  : name EOF ;
singleType  : dataType EOF ;
singleColumns : field (',' field)* EOF ;

statement
    : query                                                                                     #queryStatement
    | EXPLAIN (ANALYZE | FORMATTED | EXTENDED)* statement                                       #explain
    | USE (SCHEMA | DATABASE)? name                                                             #use
    | SET TIME ZONE string                                                                      #setTimeZone
    | SET settingName ('=' settingValue)?                                                       #set
    | CREATE (SCHEMA | DATABASE) ifNotExists? name comment?                                     #createSchema
    | DROP (SCHEMA | DATABASE) ifExists? name (RESTRICT | CASCADE)?                             #dropSchema
    | CREATE (OR REPLACE)? (TEMP | TEMPORARY)? VIEW ifNotExists? name
        ('(' viewColumn (',' viewColumn)* ')')? comment? AS query                               #createView
    | (DESCRIBE | DESC) VARIANT name asOf? (SINCE VERSION since=INTEGER | AS VIEW)?             #describeVariant
    | COPY INTO name FROM (STRING (',' STRING)* | '(' query ')') (FILEFORMAT '='? format=word)?
        (FORMAT_OPTIONS formatOptions=properties)? (COPY_OPTIONS copyOptions=properties)?       #copyInto
    | COPY ('(' query ')' | name) TO string ('(' copyOption (',' copyOption)* ')')?             #copyTo
    | DROP VIEW ifExists? name                                                                  #dropView
    | (CREATE (OR REPLACE)? EXTERNAL? | REPLACE) TABLE ifNotExists? name
        ('(' field (',' field)* ')')? tableClause* (AS query)?                                  #createTable
    | DROP TABLE ifExists? name PURGE?                                                          #dropTable
    | with? INSERT (INTO | OVERWRITE) TABLE? name partitionValues? (names | BY NAME)? query     #insert
    | tableCommand                                                                              #tableStatement
    ;

tableCommand
    : with? UPDATE name alias? SET assignments (WHERE expression)?                              #update
    | with? DELETE FROM name alias? (WHERE expression)?                                         #delete
    | with? MERGE INTO name alias? USING relationPrimary ON expression mergeClause*             #merge
    | TRUNCATE TABLE name                                                                       #truncate
    | ALTER TABLE name ADD (COLUMN | COLUMNS) (newColumns | '(' newColumns ')')                 #addColumns
    | ALTER TABLE name SET TBLPROPERTIES properties                                             #setProperties
    | ALTER TABLE name UNSET TBLPROPERTIES ifExists? '(' propertyKey (',' propertyKey)* ')'     #unsetProperties
    | OPTIMIZE tableOrPath FULL? (WHERE where=expression)?
        (ZORDER BY ('(' expressions ')' | expressions))?                                        #optimize
    | VACUUM tableOrPath (RETAIN hours=(INTEGER | DECIMAL_NUMBER) UNIT)? (DRY RUN)?             #vacuum
    | (DESCRIBE | DESC) HISTORY tableOrPath (LIMIT INTEGER)?                                    #describeHistory
    | (DESCRIBE | DESC) DETAIL tableOrPath                                                      #describeDetail
    | (DESCRIBE | DESC) TABLE? (EXTENDED | FORMATTED)? name                                     #describeTable
    | (DESCRIBE | DESC) QUERY? query                                                            #describeQuery
    | SHOW kind=(TABLES | VIEWS | SCHEMAS | DATABASES) ((IN | FROM) name)? (LIKE? string)?      #showNames
    | SHOW COLUMNS (IN | FROM) name                                                             #showColumns
    | SHOW TBLPROPERTIES name ('(' propertyKey ')')?                                            #showProperties
    ;

alias       : AS identifier | bareName ;
tableOrPath : name | string ;
assignments : name '=' expression (',' name '=' expression)* ;
newColumns  : newColumn (',' newColumn)* ;
newColumn   : (word '.')* field ;
propertyKey : string | settingName ;
mergeClause
    : WHEN (MATCHED | NOT MATCHED BY SOURCE) (AND condition=expression)? THEN (DELETE | UPDATE SET ('*' | assignments))
    | WHEN NOT MATCHED (BY TARGET)? (AND condition=expression)? THEN
        INSERT ('*' | ('(' name (',' name)* ')')? VALUES '(' expressions ')')
    ;

copyOption      : key=word '='? (setting=word | string)? ;
ifExists        : IF EXISTS ;
ifNotExists     : IF NOT EXISTS ;
comment         : COMMENT string ;
viewColumn      : word comment? ;
settingName     : word ('.' word)* ;
settingValue    : ~';'+ ;
partitionValues : PARTITION '(' partitionValue (',' partitionValue)* ')' ;
partitionValue  : word ('=' expression)? ;
properties      : '(' property (',' property)* ')' ;
property        : (key=string | settingName) '='? setting=(STRING | INTEGER | DECIMAL_NUMBER | TRUE | FALSE) ;

tableClause
    : USING format=word
    | PARTITIONED BY '(' partitionColumn (',' partitionColumn)* ')'
    | LOCATION string
    | (TBLPROPERTIES | OPTIONS) properties
    | comment
    ;
partitionColumn : word dataType? ;

// Queries

query : with? queryTerm (ORDER BY order=sortKeys)? ((DISTRIBUTE | CLUSTER) BY expressions)? (SORT BY sort=sortKeys)?
        windows? (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)? ;
with        : WITH RECURSIVE? namedQuery (',' namedQuery)* ;
namedQuery  : identifier names? AS? '(' query ')' ;
sortKeys    : sortKey (',' sortKey)* ;
sortKey     : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

queryTerm
    : left=queryTerm operator=INTERSECT quantifier? right=queryTerm                 #setOperation
    | left=queryTerm operator=(UNION | EXCEPT | MINUS) quantifier? right=queryTerm  #setOperation
    | SELECT quantifier? selectItem (',' selectItem)* from? (WHERE where=expression)? groupBy?
        (HAVING having=expression)? windows? (QUALIFY qualify=expression)?          #select
    | values tableAlias?                                                            #valuesQuery
    | TABLE name                                                                    #tableQuery
    | '(' query ')'                                                                 #nestedQuery
    ;

quantifier  : DISTINCT | ALL ;
values      : VALUES expression (',' expression)* ;
selectItem  : expression (AS word | AS? names | bareName)? ;
windows     : WINDOW identifier AS window (',' identifier AS window)* ;

groupBy : GROUP BY groupItem (',' groupItem)* (WITH (ROLLUP | CUBE) | groupingSets)? ;
groupItem
    : (ROLLUP | CUBE) '(' groupSet (',' groupSet)* ')'
    | groupingSets
    | expression
    ;
groupingSets : GROUPING SETS '(' groupItemOrEmpty (',' groupItemOrEmpty)* ')' ;
groupItemOrEmpty : '(' ')' | groupItem ;
groupSet : expression ;

from     : FROM relation (',' relation)* ;
relation : relationPrimary relationStep* ;
relationStep
    : (NATURAL joinKind JOIN relationPrimary | joinKind JOIN relationPrimary (ON expression | USING names)?) #join
    | LATERAL VIEW OUTER? word '(' arguments? ')' table=bareName? (AS? bareName (',' bareName)*)?   #lateralView
    | PIVOT '(' selectItem (',' selectItem)* FOR (word | names) IN '(' pivotValues ')' ')' tableAlias? #pivot
    | UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' word FOR word IN '(' pivotValues ')' ')' tableAlias? #unpivot
    ;
pivotValues : selectItem (',' selectItem)* ;
joinKind : INNER? | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI) ;

relationPrimary
    : values tableAlias?                                        #valuesRelation
    | LATERAL? identifier '(' arguments? ')' tableAlias?        #functionRelation
    | name asOf? tableAlias?                                    #tableRelation
    | LATERAL? '(' query ')' tableAlias?                        #queryRelation
    | '(' relation ')' tableAlias?                              #nestedRelation
    ;
asOf       : FOR? (VERSION | TIMESTAMP) AS OF value ;
tableAlias : (AS identifier | bareName) names? ;

// Expressions

expressions : expression (',' expression)* ;

expression
    : (NOT | '!') expression                        #not
    | value predicate?                              #predicated
    | left=expression AND right=expression          #logical
    | left=expression OR right=expression           #logical
    ;

predicate
    : NOT? BETWEEN low=value AND high=value                                     #between
    | NOT? IN '(' (query | expressions) ')'                                     #in
    | NOT? (LIKE | ILIKE) quantity=(ANY | SOME | ALL) '(' expressions ')'       #likeMany
    | NOT? operator=(LIKE | ILIKE | RLIKE | REGEXP) value (ESCAPE string)?      #like
    | IS NOT? test=(NULL | TRUE | FALSE | UNKNOWN)                              #is
    | IS NOT? DISTINCT FROM value                                               #distinctFrom
    ;

value
    : primary                                                                           #plain
    | operator=('-' | '+' | '~') value                                                  #unary
    | left=value operator=('*' | '/' | '%' | DIV) right=value                           #binary
    | left=value operator=('+' | '-' | '||') right=value                                #binary
    | left=value (operator='<' '<' | operator='>' '>' unsigned='>'?) right=value        #shift
    | left=value operator='&' right=value                                               #binary
    | left=value operator='^' right=value                                               #binary
    | left=value operator='|' right=value                                               #binary
    | left=value operator=('=' | '==' | '<=>' | '<>' | '!=' | '<' | '<=' | '>' | '>=') right=value #binary
    ;

primary
    : NULL                                                                              #nullLiteral
    | (TRUE | FALSE)                                                                    #booleanLiteral
    | (INTEGER | DECIMAL_NUMBER | TYPED_NUMBER)                                         #number
    | string                                                                            #stringLiteral
    | '?'                                                                               #parameter
    | INTERVAL sign=('+' | '-')? STRING first=bareName TO last=bareName                  #intervalRange
    | INTERVAL (intervalPart+ | STRING)                                                 #interval
    | bareName STRING                                                                   #typedLiteral
    | CASE operand=expression? when+ (ELSE otherwise=expression)? END                   #case
    | (CAST | TRY_CAST) '(' expression AS dataType ')'                                  #cast
    | EXTRACT '(' word FROM value ')'                                                   #extract
    | TRIM '(' side=(BOTH | LEADING | TRAILING)? characters=value? FROM subject=value ')'  #trim
    | (SUBSTRING | SUBSTR) '(' value FROM value (FOR value)? ')'                        #substring
    | POSITION '(' value IN value ')'                                                   #position
    | OVERLAY '(' value PLACING value FROM value (FOR value)? ')'                       #overlay
    | EXISTS '(' query ')'                                                              #exists
    | '(' query ')'                                                                     #subquery
    | '(' argument (',' argument)* ')'                                                  #parenthesized
    | identifier '(' quantifier? arguments? nulls? ')' (WITHIN GROUP '(' ORDER BY sortKeys ')')?
        (FILTER '(' WHERE filter=expression ')')? nulls? (OVER window)?                 #call
    | star                                                                              #allColumns
    | identifier                                                                        #column
    | primary '.' (word | star)                                                         #dereference
    | primary '[' value ']'                                                             #subscript
    | primary ':' firstStep pathStep*                                                   #variantPath
    | primary '::' dataType                                                             #shortCast
    ;

star         : '*' (EXCEPT '(' name (',' name)* ')')? ;
when         : WHEN condition=expression THEN result=expression ;
intervalPart : sign=('+' | '-')? amount=(INTEGER | DECIMAL_NUMBER | STRING) UNIT ;
nulls        : (IGNORE | RESPECT) NULLS ;
firstStep    : word | bracketStep ;
pathStep     : '.' word | bracketStep ;
bracketStep  : '[' (STRING | INTEGER) ']' ;
arguments    : argument (',' argument)* ;
argument
    : (identifier | names) '->' expression      #lambda
    | word '=>' expression                      #namedArgument
    | expression (AS word | IDENTIFIER)?        #plainArgument
    ;

window : identifier | '(' (base=bareName | ((PARTITION | DISTRIBUTE) BY expressions)? ((ORDER | SORT) BY sortKeys)? frame?) ')' ;
frame  : (ROWS | RANGE) (BETWEEN bound AND bound | bound) ;
bound  : CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING) ;

dataType
    : ARRAY '<' dataType '>'                            #arrayType
    | MAP '<' dataType ',' dataType '>'                 #mapType
    | STRUCT ('<' (field (',' field)*)? '>' | '<>')     #structType
    | INTERVAL first=UNIT (TO last=UNIT)?                #intervalType
    | bareName ('(' INTEGER (',' INTEGER)? ')')?        #scalarType
    ;
field : word ':'? dataType (NOT NULL)? comment? ;

string : STRING+ ;
name   : identifier ('.' word)* ;
names  : '(' word (',' word)* ')' ;

// What can be an alias without AS.
bareName
    : IDENTIFIER | QUOTED_IDENTIFIER
    | ANALYZE | ANY | ARRAY | ASC | BOTH | BY | CASCADE | CAST | COMMENT | CREATE | CUBE | CURRENT | DATABASE
    | DESC | DROP | ESCAPE | EXCLUDE | EXISTS | EXPLAIN | EXTENDED | EXTERNAL | EXTRACT | FILTER | FIRST
    | FOLLOWING | FORMATTED | GROUPING | IF | IGNORE | INCLUDE | INSERT | INTERVAL | INTO | LAST | LEADING
    | LOCATION | MAP | NAME | NULLS | OF | OPTIONS | OVER | OVERLAY | OVERWRITE | PARTITION | PARTITIONED
    | PLACING | POSITION | PRECEDING | PURGE | RANGE | RECURSIVE | REPLACE | RESPECT | RESTRICT | ROLLUP
    | ROW | ROWS | SCHEMA | SETS | SOME | STRUCT | SUBSTR | SUBSTRING | TABLE | TBLPROPERTIES | TEMP
    | TEMPORARY | TIME | TIMESTAMP | TO | TRAILING | TRIM | TRY_CAST | UNBOUNDED | UNIT | UNKNOWN | USE
    | COPY | COPY_OPTIONS | DESCRIBE | FILEFORMAT | FORMAT_OPTIONS | SINCE | VARIANT
    | ADD | ALTER | COLUMN | COLUMNS | DATABASES | DELETE | DETAIL | DRY | HISTORY | MATCHED | MERGE | OPTIMIZE | QUERY
    | RETAIN | RUN | SCHEMAS | SHOW | SOURCE | TABLES | TARGET | TRUNCATE | UNSET | UPDATE | VACUUM | VIEWS | ZORDER
    | VALUES | VERSION | VIEW | WITHIN | ZONE
    ;

// What can name a column, table or function: also the words that start a clause.
identifier
    : bareName
    | ALL | ANTI | BETWEEN | CLUSTER | CROSS | DISTRIBUTE | DIV | END | EXCEPT | FOR | FULL | GROUP | ILIKE
    | INNER | LATERAL | LEFT | LIKE | LIMIT | MINUS | NATURAL | OFFSET | ORDER | OUTER | PIVOT | QUALIFY
    | REGEXP | RIGHT | RLIKE | SEMI | SET | SORT | UNPIVOT | WINDOW
    ;

// What can follow a dot, a colon or AS: any word.
word
    : identifier
    | AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | HAVING | IN | INTERSECT | IS | JOIN | NOT | NULL | ON | OR
    | SELECT | THEN | TRUE | UNION | USING | WHEN | WHERE | WITH
    ;

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | [rR] '\'' ~'\''* '\''
    | [rR] '"' ~'"'* '"'
    ;
INTEGER           : DIGITS ;
DECIMAL_NUMBER    : DIGITS '.' [0-9]* | '.' DIGITS ;
TYPED_NUMBER      : DIGITS [lLsSyY] | (INTEGER | DECIMAL_NUMBER) (EXPONENT | EXPONENT? ([dDfF] | [bB] [dD])) ;
IDENTIFIER        : [a-zA-Z0-9_\u00C0-\u1FFF\u3040-\uD7FF]+ ;
QUOTED_IDENTIFIER : '`' (~'`' | '``')* '`' ;
LINE_COMMENT      : '--' ~[\r\n]* -> skip ;
BLOCK_COMMENT     : '/*' (BLOCK_COMMENT | .)*? '*/' -> skip ;
WHITE_SPACE       : [ \t\r\n\f\u000B\u00A0\u2000-\u200A\u2028\u202F\u205F\u3000\uFEFF]+ -> skip ;
OTHER             : . ;

fragment DIGITS   : [0-9]+ ;
fragment EXPONENT : [eE] [+-]? DIGITS ;
