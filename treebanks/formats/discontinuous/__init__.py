"""The formats whose phrases may be discontinuous: NEGRA export, TIGER-XML, Alpino XML and discbracket."""
