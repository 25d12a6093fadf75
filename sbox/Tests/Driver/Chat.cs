using Applejack.Vehicles;

namespace Driver;

sealed class Chat : IChat
{
    readonly Dictionary<string, Action<CharacterId, string>> _commands = [];
    readonly List<(string To, string Text)> _told = [];

    public void AddCommand(string name, Action<CharacterId, string> run) => _commands[name] = run;

    public void Tell(CharacterId character, string text) => _told.Add((character.Value, text));

    public void Type(string characterId, string command, string words) => _commands[command](new(characterId), words);

    public IEnumerable<string> ToldTo(string characterId) =>
        _told.Where(line => line.To == characterId).Select(line => line.Text);
}
