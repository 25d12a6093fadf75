namespace Sandbox;

public static class FileSystem
{
    public static BaseFileSystem Data { get; internal set; }
}

public class BaseFileSystem
{
    readonly string _root;

    internal BaseFileSystem(string root) => _root = root;

    internal bool IsFull { get; set; }

    public IEnumerable<string> FindFile(string folder, string pattern = "*", bool recursive = false) =>
        Directory.Exists(Full(folder)) ? Directory.GetFiles(Full(folder), pattern).Select(Path.GetFileName) : [];

    public string ReadAllText(string path) => File.Exists(Full(path)) ? File.ReadAllText(Full(path)) : null;

    public void WriteAllText(string path, string contents)
    {
        using var writer = new StreamWriter(OpenWrite(path));
        writer.Write(contents);
    }

    public Stream OpenWrite(string path, FileMode mode = FileMode.Create)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(Full(path)));
        var stream = File.Open(Full(path), mode, FileAccess.Write);
        if (!IsFull) return stream;
        stream.Dispose();
        throw new IOException("No space left on device.");
    }

    public void DeleteFile(string path) => File.Delete(Full(path));

    string Full(string path) => Path.Combine(_root, path);
}
