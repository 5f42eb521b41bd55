package io.lettuce.core;

/** How to read a script's reply. */
public enum ScriptOutputType { BOOLEAN, INTEGER, STATUS, VALUE }
