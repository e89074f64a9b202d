// The tokens of the modelling language. Every text can be cut into tokens: what is malformed has a token of its own,
// which no parser rule takes.
lexer grammar TxsLexer;

tokens { UnclosedComment }

@members {
antlr4::Token* emit() override {
  if (mode != DEFAULT_MODE) {
    type = UnclosedComment;
    mode = DEFAULT_MODE;
  }
  return Lexer::emit();
}
}

TYPEDEF : 'TYPEDEF';
FUNCDEF : 'FUNCDEF';
CONSTDEF : 'CONSTDEF';
PROCDEF : 'PROCDEF';
STAUTDEF : 'STAUTDEF';
CHANDEF : 'CHANDEF';
MODELDEF : 'MODELDEF';
PURPDEF : 'PURPDEF';
MAPPERDEF : 'MAPPERDEF';
CNECTDEF : 'CNECTDEF';
ENDDEF : 'ENDDEF';
CHAN : 'CHAN';
IN : 'IN';
OUT : 'OUT';
SYNC : 'SYNC';
BEHAVIOUR : 'BEHAVIOUR';
GOAL : 'GOAL';
CLIENTSOCK : 'CLIENTSOCK';
SERVERSOCK : 'SERVERSOCK';
HOST : 'HOST';
PORT : 'PORT';
ENCODE : 'ENCODE';
DECODE : 'DECODE';
IF : 'IF';
THEN : 'THEN';
ELSE : 'ELSE';
FI : 'FI';
LET : 'LET';
NI : 'NI';
HIDE : 'HIDE';
ACCEPT : 'ACCEPT';
STOP : 'STOP';
EXIT : 'EXIT';
ISTEP : 'ISTEP';
QSTEP : 'QSTEP';
HIT : 'HIT';
MISS : 'MISS';
STATE : 'STATE';
VAR : 'VAR';
INIT : 'INIT';
TRANS : 'TRANS';

Defines : '::=';
OfSort : '::';
Becomes : ':=';
Equals : '=';
Comma : ',';
Semicolon : ';';
Hash : '#';
Bar : '|';
TwoBars : '||';
ThreeBars : '|||';
Question : '?';
Exclamation : '!';
OpenRound : '(';
CloseRound : ')';
OpenSquare : '[';
CloseSquare : ']';
OpenBrace : '{';
CloseBrace : '}';
OpenGuard : '[[';
CloseGuard : ']]';
Guards : '=>>';
Precedes : '>->';
Choice : '##';
Enable : '>>>';
Disable : '[>>';
Interrupt : '[><';
RightArrow : '->';
LeftArrow : '<-';
// As an operator, this slip for `>->` would show only in what follows it.
ShortArrow : '>>';

Space : Blank+ -> skip;
LineComment : Remark -> skip;
OpenComment : '{-' -> more, pushMode(Comment);

// An arrow and the comment that touches it would otherwise be one operator.
GuardsRemark : '=>>' Remark -> type(Guards);
PrecedesRemark : '>->' Remark -> type(Precedes);
EnableRemark : '>>>' Remark -> type(Enable);
RightArrowRemark : '->' Remark -> type(RightArrow);
LeftArrowRemark : '<-' Remark -> type(LeftArrow);

// No operator starts with a bar, and `=-1` is the sign of a LET followed by a value.
Operator : ([+\-*/\\^<>@&%] | '=' [=*/\\^<>|@&%]) [=+\-*/\\^<>|@&%]*;

Number : [0-9]+ | '0' [xX] [0-9a-fA-F]+ | '0' [oO] [0-7]+;
String : StringStart '"';
Regex : RegexStart '\')';
UpperName : [\p{Lu}\p{Lt}] NameCharacter*;
LowerName : [\p{Ll}\p{Lm}\p{Lo}] NameCharacter*;

Fraction : [0-9]+ '.' [0-9]+;
UnclosedString : StringStart;
UnclosedRegex : RegexStart;
Stray : .;

fragment Blank : [\p{White_Space}];
fragment Remark : '--' ~[\r\n]*;
fragment NameCharacter : [\p{L}\p{M}\p{N}_];
fragment RegexStart : 'REGEX' Blank* '(\'' ~['\r\n]*;
fragment StringStart : '"' (~["\\\r\n] | '\\' ~[ \t\r\n] | '\\' [ \t\r\n]+ '\\' | '\\' [ \t]+ ~["\\ \t\r\n])*;

mode Comment;
InnerComment : '{-' -> more, pushMode(Comment);
CloseComment : '-}' { if (popMode() == DEFAULT_MODE) skip(); else more(); };
CommentText : (~[{\-]+ | .) -> more;
