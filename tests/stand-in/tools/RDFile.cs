using System.IO;
using System.Text;

public static class RDFile
{
    public static string ReadAllText(string path, Encoding encoding = null) => File.ReadAllText(path);
    public static void WriteAllText(string path, string text, Encoding encoding = null) => File.WriteAllText(path, text);
}
