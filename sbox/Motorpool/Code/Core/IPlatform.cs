namespace Motorpool;

/// <summary>What the core needs of the engine.</summary>
internal interface IPlatform
{
    /// <summary>Read for each request, so that a new key works without a restart.</summary>
    Settings Settings { get; }

    IFolder Folder { get; }

    Task<Response> Send(string method, string url, string key, string? json, CancellationToken cancellation);

    Task<T> InBackground<T>(Func<Task<T>> work);

    void Info(string message);

    void Warn(string message);
}

/// <summary>The library's files. The engine cannot rename one, so a crash can cut any write short.</summary>
internal interface IFolder
{
    IEnumerable<string> Find(string pattern);

    string? Read(string name);

    void Overwrite(string name, string text);

    void Append(string name, string text);

    void Delete(string name);
}

internal readonly record struct Settings(string Url, string Key)
{
    public string? Problem =>
        !Uri.TryCreate(Url, UriKind.Absolute, out var address) || address.Scheme is not ("http" or "https")
            ? "Set motorpool_url to Motorpool's address, such as https://motorpool.example.org."
            : Key == "" ? "Set motorpool_key to a key from Motorpool's Hosts page." : null;

    // A record would print the key.
    public override string ToString() => Url;
}
