// Reads T-SQL batches, one a line in base64. Answers each with a line: empty, or its first error.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using Microsoft.SqlServer.TransactSql.ScriptDom;

class ParseTsql {
    static void Main() {
        var parser = new TSql150Parser(true, SqlEngineType.SqlAzure);
        for (string line; (line = Console.ReadLine()) != null; ) {
            IList<ParseError> errors;
            parser.Parse(new StringReader(Encoding.UTF8.GetString(Convert.FromBase64String(line))), out errors);
            Console.WriteLine(errors.Count == 0 ? "" : errors[0].Message.Replace('\n', ' '));
        }
    }
}
